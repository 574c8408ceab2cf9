; Other slots and the program's data stay in memory, and a trap needs no copies.
; OPTIONS: target="js"
; UNCHANGED

declare void @__ll2js_trap(i32)

define void @f(i32 %p) {
  %slot = heap_load i32 i32 1032
  %data = heap_load i32 i32 65536
  heap_store i32 i32 %data, i32 %p
  call_direct void @__ll2js_trap(i32 %slot)
  unreachable
}
