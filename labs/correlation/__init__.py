"""What a smaller m does to the trees, measured over many fresh training sets."""
