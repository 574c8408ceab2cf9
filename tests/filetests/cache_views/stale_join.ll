; Every path to the join has a call that may grow the heap, so the view is read there.
; OPTIONS: target="js"

declare void @grow()

define void @f(i32 %q) {
entry:
  element_store i32 i32 1, i32 %q
  br i32 %q, label %left, label %right
left:
  call_direct void @grow()
  br label %join
right:
  call_direct void @grow()
  br label %join
join:
  element_store i32 i32 2, i32 %q
  element_store i32 i32 3, i32 %q
  ret void
}

; CHECK: join:
; CHECK-NEXT: [[VIEW:%[a-z0-9.]+]] = heap_view i32
; CHECK-NEXT: element_store i32 i32 2, i32 %q, view [[VIEW]]
