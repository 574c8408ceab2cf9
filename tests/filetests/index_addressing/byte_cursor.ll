; The alignment of a cursor that moves by three bytes changes in each iteration, so it stays with the `DataView`.
; OPTIONS: target="js"
; UNCHANGED

define void @f(i32 %start) {
entry:
  br label %loop
loop:
  %p = phi i32 [%start, %entry], [%next, %loop]
  %x = heap_load may_be_misaligned i32 i32 %p
  %next = add i32 %p, 3
  br i32 %x, label %loop, label %exit
exit:
  ret void
}
