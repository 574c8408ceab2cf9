; One limit changes in the loop, and the other needs no conversion.
; OPTIONS: target="js"
; UNCHANGED

define void @f(i32 %start, i32 %end) {
entry:
  br label %loop
loop:
  %p = phi i32 [%start, %entry], [%next, %loop]
  %next = heap_load i32 i32 %p
  %is_ascending = ult i32 %p, %next
  %less = ult right_non_negative i32 %next, %end
  br i32 %less, label %loop, label %exit
exit:
  ret void
}
