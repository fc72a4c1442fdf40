"""Reading and writing any file safely, and where Holotable keeps its own."""
