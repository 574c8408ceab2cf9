; A function pointer in an ordinary section is not a constructor.
; UNCHANGED

@pointer = global ptr @a, section ".data"
declare void @a()
