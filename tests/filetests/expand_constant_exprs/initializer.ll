; An initializer has no block for instructions.
; UNCHANGED

@g = global ptr getelementptr (i8, ptr @g, i32 4)

define ptr @f() {
  ret ptr @g
}
