; The view is read once, before a loop whose only call cannot grow the heap.
; OPTIONS: target="js"

define void @leaf() {
  ret void
}

define void @f(i32 %start) {
entry:
  br label %loop
loop:
  %q = phi i32 [%start, %entry], [%next, %loop]
  %next = element_load i32 i32 %q
  call_direct void @leaf()
  br i32 %next, label %loop, label %exit
exit:
  ret void
}

field @leaf may_grow_heap = false

; CHECK: entry:
; CHECK-NEXT: [[VIEW:%[a-z0-9.]+]] = heap_view i32
; CHECK: loop:
; CHECK: %next = element_load i32 i32 %q, view [[VIEW]]
