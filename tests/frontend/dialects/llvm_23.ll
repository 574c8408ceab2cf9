; LLVM 23's spellings of floats, beside attributes and metadata that no version has yet.
; prints: 3dcccccd 7fc00005 ff800007 2e66 inf 0.1 12
source_filename = "new.c"
target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-unknown"

@.format = private unnamed_addr constant [22 x i8] c"%x %x %x %x %g %g %d\0A\00", align 1
@floats = global [3 x float] [float 1.000000e-01, float +nan(0x5), float -snan(0x7)], align 4, !dbg !0
@small = global half 9.997550e-02, no_sanitize_address, align 2

define hidden noundef range(i32 0, 100) i32 @sum(<4 x i32> noundef unheard_of(1, 2) %v) local_unnamed_addr #0 !dbg !3 {
    #dbg_value(<4 x i32> %v, !0, !DIExpression(), !4)
  %r = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %v), !dbg !4, !novel !{!"inline", i32 1}
  ret i32 %r, !dbg !4
}

define hidden i32 @main() local_unnamed_addr {
  call void @llvm.assume(i1 true) [ "align"(ptr @floats, i32 4) ]
  %a = load volatile i32, ptr @floats, align 4
  %b = load volatile i32, ptr getelementptr inbounds nuw (i8, ptr @floats, i32 4), align 4
  %c = load volatile i32, ptr getelementptr inbounds nuw inrange(-8, 4) (i8, ptr @floats, i32 8), align 4
  %h = load volatile i16, ptr @small, align 2
  %real = uitofp fast nneg i16 %h to float
  %d = fptosi float %real to i32
  %e = call i32 @sum(<4 x i32> /* (a; "comment) */ splat (i32 3))
  %n = tail call i32 (ptr, ...) @printf(ptr nofree captures(none) @.format, i32 %a, i32 %b, i32 %c, i32 %d, double +inf, double f0x3FB999999999999A, i32 %e)
  ret i32 0
}

declare i32 @printf(ptr noundef readonly captures(none), ...)

attributes #0 = { mustprogress nofuture memory(read, argmem: none, elsewhere: none) denormal_fpenv(ieee) }

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!5}
!0 = !DIGlobalVariableExpression(var: null, expr: !DIExpression())
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, newField: true)
!2 = !DIFile(filename: "new.c", directory: "/src; (")
!3 = distinct !DISubprogram(name: "sum", scope: !2, file: !2, line: 4, unit: !1)
!4 = !DILocation(line: 5, column: 3, scope: !3, atomGroup: 1, atomRank: 1)
!5 = !{i32 2, !"Debug Info Version", i32 3}
