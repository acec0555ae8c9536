"""Who is heard in a speech corpus, whether a recogniser serves one group worse, and how sure that is."""

__version__ = "0.1.0"
