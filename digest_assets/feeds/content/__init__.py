"""Publishers' HTML and text to blocks."""
