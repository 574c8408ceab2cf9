; A load must not move past a store.
; UNCHANGED

define i32 @f(i32 %p) {
entry:
  %y = heap_load i32 i32 %p
  heap_store i32 i32 0, i32 %p
  br i32 %p, label %a, label %b
a:
  ret i32 %y
b:
  ret i32 0
}
