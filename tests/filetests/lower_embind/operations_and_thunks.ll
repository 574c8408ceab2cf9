; A record becomes an index, a constant name becomes the complement of one, and an operation gets its own import.

@int = global { i8, ptr, ptr } { i8 105, ptr null, ptr null }, section "ll2js_types"
@text = global { i8, ptr, ptr } { i8 90, ptr null, ptr null }, section "ll2js_types"
@function = constant [9 x i8] c"function\00"
@convert = constant [8 x i8] c"convert\00"
@name = constant [2 x i8] c"f\00"
@call = global { ptr, ptr, i32, [1 x ptr] } { ptr @function, ptr @thunk, i32 0, [1 x ptr] [ptr @int] }, section "ll2js_signatures"
@operation = global { ptr, ptr, i32, [2 x ptr] } { ptr @convert, ptr null, i32 0, [2 x ptr] [ptr @int, ptr @text] }, section "ll2js_signatures"
declare void @__ll2js_embind_function(ptr, ptr, ptr, i32, i32)
declare i32 @__ll2js_val_operation_int(ptr, ...)

define i32 @thunk(i32 %first, i32 %second) {
  %result = call i32 (ptr, ...) @__ll2js_val_operation_int(ptr @operation, ptr @name)
  ret i32 %result
}

define void @register() {
  call void @__ll2js_embind_function(ptr null, ptr @name, ptr @call, i32 0, i32 0)
  ret void
}

; CHECK-NOT: section
; CHECK: call i32 @embind.0(ptr 4294967295)
; CHECK: call void @__ll2js_embind_function(ptr null, ptr 4294967295, ptr null, i32 0, i32 0)
; CHECK: @__ll2js_embind_call_helper(
