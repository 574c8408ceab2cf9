; An address that may be in a shared mapping is updated by a call.

declare i32 @__ll2js_map_shared()

define i32 @f(ptr %p, i32 %n) {
  %old = atomicrmw add ptr %p, i32 %n seq_cst, align 4
  fence seq_cst
  ret i32 %old
}

; CHECK: call i32 @__ll2js_atomic.add.i32(ptr %p, i32 %n)
; CHECK-NEXT: call void @__ll2js_fence()
