; ModuleID = 'mandelbrot.c'
source_filename = "mandelbrot.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@.str = private unnamed_addr constant [11 x i8] c" .:-=+*#%@\00", align 1
@stdout = external local_unnamed_addr global ptr, align 8

; Function Attrs: nofree nounwind uwtable
define dso_local noundef i32 @main() local_unnamed_addr #0 {
  br label %1

1:                                                ; preds = %0, %6
  %2 = phi i32 [ -11, %0 ], [ %9, %6 ]
  %3 = sitofp i32 %2 to double
  %4 = fdiv double %3, 1.000000e+01
  br label %11

5:                                                ; preds = %6
  ret i32 0

6:                                                ; preds = %31
  %7 = load ptr, ptr @stdout, align 8, !tbaa !5
  %8 = tail call i32 @putc(i32 noundef 10, ptr noundef %7)
  %9 = add nsw i32 %2, 1
  %10 = icmp eq i32 %9, 12
  br i1 %10, label %5, label %1, !llvm.loop !9

11:                                               ; preds = %1, %31
  %12 = phi i32 [ 0, %1 ], [ %40, %31 ]
  %13 = uitofp nneg i32 %12 to double
  %14 = fdiv double %13, 2.400000e+01
  %15 = fadd double %14, -2.200000e+00
  br label %16

16:                                               ; preds = %23, %11
  %17 = phi double [ 0.000000e+00, %11 ], [ %26, %23 ]
  %18 = phi i32 [ 0, %11 ], [ %29, %23 ]
  %19 = phi double [ 0.000000e+00, %11 ], [ %28, %23 ]
  %20 = fmul double %19, %19
  %21 = tail call double @llvm.fmuladd.f64(double %17, double %17, double %20)
  %22 = fcmp ugt double %21, 4.000000e+00
  br i1 %22, label %31, label %23

23:                                               ; preds = %16
  %24 = fneg double %20
  %25 = tail call double @llvm.fmuladd.f64(double %17, double %17, double %24)
  %26 = fadd double %15, %25
  %27 = fmul double %17, 2.000000e+00
  %28 = tail call double @llvm.fmuladd.f64(double %27, double %19, double %4)
  %29 = add nuw nsw i32 %18, 1
  %30 = icmp eq i32 %29, 27
  br i1 %30, label %31, label %16, !llvm.loop !12

31:                                               ; preds = %16, %23
  %32 = phi i32 [ 27, %23 ], [ %18, %16 ]
  %33 = udiv i32 %32, 3
  %34 = zext nneg i32 %33 to i64
  %35 = getelementptr inbounds [11 x i8], ptr @.str, i64 0, i64 %34
  %36 = load i8, ptr %35, align 1, !tbaa !13
  %37 = sext i8 %36 to i32
  %38 = load ptr, ptr @stdout, align 8, !tbaa !5
  %39 = tail call i32 @putc(i32 noundef %37, ptr noundef %38)
  %40 = add nuw nsw i32 %12, 1
  %41 = icmp eq i32 %40, 72
  br i1 %41, label %6, label %11, !llvm.loop !14
}

; Function Attrs: nofree nounwind
declare noundef i32 @putc(i32 noundef, ptr nocapture noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fmuladd.f64(double, double, double) #2

attributes #0 = { nofree nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!5 = !{!6, !6, i64 0}
!6 = !{!"any pointer", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = distinct !{!9, !10, !11}
!10 = !{!"llvm.loop.mustprogress"}
!11 = !{!"llvm.loop.unroll.disable"}
!12 = distinct !{!12, !10, !11}
!13 = !{!7, !7, i64 0}
!14 = distinct !{!14, !10, !11}
