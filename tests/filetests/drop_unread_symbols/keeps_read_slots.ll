; A slot may be read through a load, a callee or a stored address.
; UNCHANGED

@vtable = constant i32 0

declare void @read(ptr)

define ptr @f(ptr %output) {
  %loaded = alloca ptr
  %passed = alloca { ptr, ptr }
  %stored = alloca ptr
  store ptr @vtable, ptr %loaded
  store ptr @vtable, ptr %passed
  store ptr @vtable, ptr %stored
  store ptr %stored, ptr %output
  %field = getelementptr i8, ptr %passed, i32 4
  call void @read(ptr %field)
  %result = load ptr, ptr %loaded
  ret ptr %result
}
