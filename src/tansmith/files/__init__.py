"""Reading and saving data, a folder or a file for each format."""
