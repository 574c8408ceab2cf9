; Zeros need an address but no segment.

@zeros = global [1000 x i8] zeroinitializer

; CHECK: field addresses = {@zeros =
; CHECK-NOT: segments
