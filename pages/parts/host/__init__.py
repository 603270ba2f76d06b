"""Serves the pages to browsers: the socket, uploads, files and shell, and a tab and its inputs."""
