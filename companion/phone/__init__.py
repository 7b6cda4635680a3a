"""A phone's browser as the table's camera: it opens a page that we serve, and posts its frames back."""
