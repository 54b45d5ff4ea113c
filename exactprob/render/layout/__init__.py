"""What stands where on a page, whatever the format."""
