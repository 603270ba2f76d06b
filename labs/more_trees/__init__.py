"""What more trees change, what depth and leaf size change, and how far OOB error can be trusted."""
