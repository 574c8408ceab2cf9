; An ordinary program has fixed addresses.
; UNCHANGED

@value = global i32 1
@pointer = global ptr @value
