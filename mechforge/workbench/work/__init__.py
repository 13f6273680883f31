"""What jobs do. These modules run in a job's own process, so they import nothing of the web server."""
