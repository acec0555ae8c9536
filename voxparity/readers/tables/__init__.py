"""What all tables share: finding the header, naming the columns, splitting delimited text."""
