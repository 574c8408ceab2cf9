; Assembly in a function that is only called behind a CPU test becomes a trap. That after the join is left alone.

define void @fast() {
  call void asm sideeffect "vzeroall", ""()
  ret void
}

define void @main() {
entry:
  %features = call i32 asm "cpuid", "={cx},{ax},~{ebx},~{edx}"(i32 1)
  %has_any = icmp ne i32 %features, 0
  br i1 %has_any, label %call, label %join
call:
  call void @fast()
  br label %join
join:
  call void asm sideeffect "syscall", ""()
  ret void
}

field exports = {"main" = @main}

; CHECK: define void @fast()
; CHECK: call void @__ll2js_fault
; CHECK-NEXT: unreachable
; CHECK-NOT: asm sideeffect "vzeroall"
; CHECK: asm sideeffect "syscall"
