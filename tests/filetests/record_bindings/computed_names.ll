; A loop computes the name of each class, in memory from sbrk.
; OPTIONS: dts = true

declare ptr @__ll2js_sbrk(i32)
declare void @__ll2js_embind_class(ptr, ptr, ptr, ptr)

define void @__ll2js_init() {
entry:
  %name = call ptr @__ll2js_sbrk(i32 8)
  br label %loop
loop:
  %index = phi i32 [1, %entry], [%next, %loop]
  %number = sitofp i32 %index to double
  %code = fadd double %number, 64.5
  %letter = fptoui double %code to i8
  store i8 %letter, ptr %name
  %type = inttoptr i32 %index to ptr
  call void @__ll2js_embind_class(ptr %type, ptr %name, ptr null, ptr null)
  %next = add i32 %index, 1
  %is_done = icmp eq i32 %next, 3
  br i1 %is_done, label %exit, label %loop
exit:
  ret void
}

field exports = {"__ll2js_init" = @__ll2js_init}
field bindings = Bindings()

; CHECK: 1 = Definition("class", "A", {{.*}} 2 = Definition("class", "B",
