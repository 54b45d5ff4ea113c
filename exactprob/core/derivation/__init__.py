"""What a worked solution is made of, and the tools that every topic builds one with."""
