; The i386 test for `cpuid` finds that it can toggle bit 21 of EFLAGS.

define i32 @f() {
  %flags = call i32 asm "pushf; pushf; pop $0; xor $1, $0; push $0; popf; pushf; pop $0; popf", "=&r,i"(i32 2097152)
  ret i32 %flags
}

; CHECK: ret i32 2097666
