"""A site's rule books: entries, the documents they come from, and their search table."""
