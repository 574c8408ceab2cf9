"""Make a function resumable after its variables are assigned, so that it is optimised as if it never suspended.

    function f(a) {           function f(a) { var b;
      b = g(a);                 save: { second: { first: {
      h(b);              =>       if (E) { a = restore(); b = restore(); pass(); break first }
      return a + b;               b = g(a) }
    }                             if (E === 3) { pass(2); break second }
                                  h(b) }
                                  if (E === 3) { pass(); break save }
                                  return a + b }
                                save(ID, 2, a, b) }

The checks after the calls form one path through the function. A suspension follows it to the end, and a resumption from
the start until `pass`, which counts the steps, clears the flag. No site therefore needs a number or a `case`.

`routes` plans the path, and `frames` adds the code.
"""
