; Each access adds the current thread's offset to the address in the main thread's block.

@__ll2js_thread_local_offset = global i32 0
@first = thread_local global i8 1
@second = thread_local global i32 7, align 4

define i32 @f() {
  %value = load i32, ptr @second
  ret i32 %value
}

; CHECK: getelementptr inbounds i8, ptr @__ll2js_thread_block, i32 8
; CHECK: load i32, ptr @__ll2js_thread_local_offset
; CHECK: @__ll2js_thread_image =
; CHECK-SAME: i32 7
