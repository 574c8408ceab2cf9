; Another base, an overlapping byte, a call, a narrow store and a volatile access each keep the next load.
; OPTIONS: target="js"
; UNCHANGED

declare void @g()

define void @f(i32 %p, i32 %q) {
  heap_store i32 i32 1, i32 %p
  heap_store i32 i32 2, i32 %q
  %a = heap_load i32 i32 %p
  %last = add i32 %p, 3
  heap_store u8 i32 300, i32 %last
  %b = heap_load i32 i32 %p
  %narrow = heap_load u8 i32 %last
  call_direct void @g()
  %c = heap_load i32 i32 %p
  %d = heap_load volatile i32 i32 %p
  heap_store i32 i32 3, i32 %p
  %between = heap_load u8 i32 %q
  heap_store i32 i32 4, i32 %p
  ret void
}
