"""What the page may ask of Python. `writing.hover` is the function `hover` of the topic `writing`."""
