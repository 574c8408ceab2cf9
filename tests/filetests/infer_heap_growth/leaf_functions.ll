; Recursion, a leaf import and a call on a path that never returns do not grow the caller's heap.
; OPTIONS: target="js"

declare void @abort()
declare void @__ll2js_fill(i32, i32, i32)

define void @recurse() {
  call void @recurse()
  call void @__ll2js_fill(i32 0, i32 0, i32 0)
  ret void
}

define void @check(i1 %is_valid) {
  br i1 %is_valid, label %valid, label %invalid
valid:
  ret void
invalid:
  call void @abort()
  unreachable
}

; CHECK-DAG: field @recurse may_grow_heap = false
; CHECK-DAG: field @check may_grow_heap = false
