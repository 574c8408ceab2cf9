"""From structured form to JavaScript: a syntax tree for each function, and the module around them."""
