; One factor changes in the loop, and the other product's counter has no constant step.
; UNCHANGED

define void @f(i32 %start, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [%start, %entry], [%next, %loop]
  %j = phi i32 [%start, %entry], [%x, %loop]
  %first = mul i32 %i, %j
  %second = mul i32 %j, %n
  %sum = add i32 %first, %second
  %x = heap_load i32 i32 %sum
  %next = add i32 %i, 1
  br i32 %x, label %loop, label %exit
exit:
  ret void
}
