; ModuleID = 'wordcount.c'
source_filename = "wordcount.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Word = type { [32 x i8], i32 }

@.str = private unnamed_addr constant [5 x i8] c"%31s\00", align 1
@.str.1 = private unnamed_addr constant [8 x i8] c"%5d %s\0A\00", align 1

; Function Attrs: nounwind uwtable
define dso_local range(i32 0, 2) i32 @main() local_unnamed_addr #0 {
  %1 = alloca %struct.Word, align 4
  call void @llvm.lifetime.start.p0(i64 36, ptr nonnull %1) #12
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 4 dereferenceable(36) %1, i8 0, i64 36, i1 false)
  %2 = getelementptr inbounds i8, ptr %1, i64 32
  store i32 1, ptr %2, align 4
  br label %3

3:                                                ; preds = %46, %0
  %4 = phi i64 [ 0, %0 ], [ %47, %46 ]
  %5 = phi ptr [ null, %0 ], [ %48, %46 ]
  %6 = phi i32 [ 0, %0 ], [ %49, %46 ]
  %7 = call i32 (ptr, ...) @__isoc99_scanf(ptr noundef nonnull @.str, ptr noundef nonnull %1)
  %8 = icmp eq i32 %7, 1
  br i1 %8, label %9, label %51

9:                                                ; preds = %3
  %10 = load i8, ptr %1, align 4, !tbaa !5
  %11 = icmp eq i8 %10, 0
  br i1 %11, label %14, label %12

12:                                               ; preds = %9
  %13 = tail call ptr @__ctype_tolower_loc() #13
  br label %16

14:                                               ; preds = %16, %9
  %15 = icmp eq i64 %4, 0
  br i1 %15, label %39, label %27

16:                                               ; preds = %12, %16
  %17 = phi i8 [ %10, %12 ], [ %25, %16 ]
  %18 = phi ptr [ %1, %12 ], [ %24, %16 ]
  %19 = load ptr, ptr %13, align 8, !tbaa !8
  %20 = zext i8 %17 to i64
  %21 = getelementptr inbounds i32, ptr %19, i64 %20
  %22 = load i32, ptr %21, align 4, !tbaa !10
  %23 = trunc i32 %22 to i8
  store i8 %23, ptr %18, align 1, !tbaa !5
  %24 = getelementptr inbounds i8, ptr %18, i64 1
  %25 = load i8, ptr %24, align 1, !tbaa !5
  %26 = icmp eq i8 %25, 0
  br i1 %26, label %14, label %16, !llvm.loop !12

27:                                               ; preds = %14, %32
  %28 = phi i64 [ %33, %32 ], [ 0, %14 ]
  %29 = getelementptr inbounds %struct.Word, ptr %5, i64 %28
  %30 = call i32 @strcmp(ptr noundef nonnull dereferenceable(1) %29, ptr noundef nonnull dereferenceable(1) %1) #14
  %31 = icmp eq i32 %30, 0
  br i1 %31, label %35, label %32

32:                                               ; preds = %27
  %33 = add nuw i64 %28, 1
  %34 = icmp eq i64 %33, %4
  br i1 %34, label %39, label %27, !llvm.loop !15

35:                                               ; preds = %27
  %36 = getelementptr inbounds %struct.Word, ptr %5, i64 %28, i32 1
  %37 = load i32, ptr %36, align 4, !tbaa !16
  %38 = add nsw i32 %37, 1
  store i32 %38, ptr %36, align 4, !tbaa !16
  br label %46

39:                                               ; preds = %32, %14
  %40 = add i64 %4, 1
  %41 = mul i64 %40, 36
  %42 = call ptr @realloc(ptr noundef %5, i64 noundef %41) #15
  %43 = icmp eq ptr %42, null
  br i1 %43, label %46, label %44

44:                                               ; preds = %39
  %45 = getelementptr inbounds %struct.Word, ptr %42, i64 %4
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 4 dereferenceable(36) %45, ptr noundef nonnull align 4 dereferenceable(36) %1, i64 36, i1 false), !tbaa.struct !18
  br label %46

46:                                               ; preds = %35, %44, %39
  %47 = phi i64 [ %40, %39 ], [ %4, %35 ], [ %40, %44 ]
  %48 = phi ptr [ null, %39 ], [ %5, %35 ], [ %42, %44 ]
  %49 = phi i32 [ 1, %39 ], [ %6, %35 ], [ %6, %44 ]
  %50 = phi i1 [ false, %39 ], [ true, %35 ], [ true, %44 ]
  br i1 %50, label %3, label %66, !llvm.loop !19

51:                                               ; preds = %3
  %52 = icmp eq i64 %4, 0
  br i1 %52, label %54, label %53

53:                                               ; preds = %51
  call void @qsort(ptr noundef %5, i64 noundef %4, i64 noundef 36, ptr noundef nonnull @by_count) #12
  br label %54

54:                                               ; preds = %53, %51
  %55 = call i64 @llvm.umin.i64(i64 %4, i64 10)
  %56 = icmp eq i64 %4, 0
  br i1 %56, label %57, label %58

57:                                               ; preds = %58, %54
  call void @free(ptr noundef %5) #12
  br label %66

58:                                               ; preds = %54, %58
  %59 = phi i64 [ %64, %58 ], [ 0, %54 ]
  %60 = getelementptr inbounds %struct.Word, ptr %5, i64 %59
  %61 = getelementptr inbounds i8, ptr %60, i64 32
  %62 = load i32, ptr %61, align 4, !tbaa !16
  %63 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.1, i32 noundef %62, ptr noundef %60)
  %64 = add nuw nsw i64 %59, 1
  %65 = icmp eq i64 %64, %55
  br i1 %65, label %57, label %58, !llvm.loop !20

66:                                               ; preds = %46, %57
  %67 = phi i32 [ 0, %57 ], [ %49, %46 ]
  call void @llvm.lifetime.end.p0(i64 36, ptr nonnull %1) #12
  ret i32 %67
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr nocapture writeonly, i8, i64, i1 immarg) #2

; Function Attrs: nofree nounwind
declare noundef i32 @__isoc99_scanf(ptr nocapture noundef readonly, ...) local_unnamed_addr #3

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none)
declare ptr @__ctype_tolower_loc() local_unnamed_addr #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture) #1

; Function Attrs: mustprogress nofree nounwind willreturn memory(argmem: read)
declare i32 @strcmp(ptr nocapture noundef, ptr nocapture noundef) local_unnamed_addr #5

; Function Attrs: mustprogress nounwind willreturn allockind("realloc") allocsize(1) memory(argmem: readwrite, inaccessiblemem: readwrite)
declare noalias noundef ptr @realloc(ptr allocptr nocapture noundef, i64 noundef) local_unnamed_addr #6

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias nocapture writeonly, ptr noalias nocapture readonly, i64, i1 immarg) #7

; Function Attrs: nofree
declare void @qsort(ptr noundef, i64 noundef, i64 noundef, ptr nocapture noundef) local_unnamed_addr #8

; Function Attrs: mustprogress nofree nounwind willreturn memory(argmem: read) uwtable
define internal i32 @by_count(ptr nocapture noundef readonly %0, ptr nocapture noundef readonly %1) #9 {
  %3 = getelementptr inbounds i8, ptr %0, i64 32
  %4 = load i32, ptr %3, align 4, !tbaa !16
  %5 = getelementptr inbounds i8, ptr %1, i64 32
  %6 = load i32, ptr %5, align 4, !tbaa !16
  %7 = icmp eq i32 %4, %6
  br i1 %7, label %10, label %8

8:                                                ; preds = %2
  %9 = sub nsw i32 %6, %4
  br label %12

10:                                               ; preds = %2
  %11 = tail call i32 @strcmp(ptr noundef nonnull dereferenceable(1) %0, ptr noundef nonnull dereferenceable(1) %1) #14
  br label %12

12:                                               ; preds = %10, %8
  %13 = phi i32 [ %9, %8 ], [ %11, %10 ]
  ret i32 %13
}

; Function Attrs: nofree nounwind
declare noundef i32 @printf(ptr nocapture noundef readonly, ...) local_unnamed_addr #3

; Function Attrs: mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite)
declare void @free(ptr allocptr nocapture noundef) local_unnamed_addr #10

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #11

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #3 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress nofree nosync nounwind willreturn memory(none) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress nofree nounwind willreturn memory(argmem: read) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { mustprogress nounwind willreturn allockind("realloc") allocsize(1) memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #8 = { nofree "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #9 = { mustprogress nofree nounwind willreturn memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #10 = { mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #11 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #12 = { nounwind }
attributes #13 = { nounwind willreturn memory(none) }
attributes #14 = { nounwind willreturn memory(read) }
attributes #15 = { nounwind allocsize(1) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!5 = !{!6, !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C/C++ TBAA"}
!8 = !{!9, !9, i64 0}
!9 = !{!"any pointer", !6, i64 0}
!10 = !{!11, !11, i64 0}
!11 = !{!"int", !6, i64 0}
!12 = distinct !{!12, !13, !14}
!13 = !{!"llvm.loop.mustprogress"}
!14 = !{!"llvm.loop.unroll.disable"}
!15 = distinct !{!15, !13, !14}
!16 = !{!17, !11, i64 32}
!17 = !{!"", !6, i64 0, !11, i64 32}
!18 = !{i64 0, i64 32, !5, i64 32, i64 4, !10}
!19 = distinct !{!19, !13, !14}
!20 = distinct !{!20, !13, !14}
