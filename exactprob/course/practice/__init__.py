"""The practice site: a folder of static files, in which our own marker runs in the student's browser."""
