; Initializers become segments, with addresses resolved.

@a = global i32 16909060, align 4
@b = global ptr @a, align 4

; CHECK: field addresses = {@a = 34368, @b = {{[0-9]+}}}
; CHECK: field segments = [(34368, c"\04\03\02\01{{.*}}@\86")]
