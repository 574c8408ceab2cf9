; LLVM 3.0: unnamed values and blocks, `volatile` before the opcode, and intrinsics with their old parameters.
; prints: 7 8 abc 29 5 9 12
; prints: bye
target datalayout = "e-p:32:32:32-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:32:64-f32:32:32-f64:32:64-v64:64:64-v128:128:128-a0:0:64-f80:32:32-n8:16:32"
target triple = "i386-pc-linux-gnu"
deplibs = [ "c", "m" ]

%struct.list = type { %struct.list*, %struct.pair, void (%struct.list)* }
%struct.pair = type { i32, double }
%struct.FILE = type opaque

@.format = linker_private unnamed_addr constant [22 x i8] c"%d %d %s %d %d %d %d\0A\00"
@.abc = linker_private_weak constant [4 x i8] c"abc\00"
@.bye = private constant [4 x i8] c"bye\00"
@stdout = external global %struct.FILE*
@cell = common global i32 0, align 4
@llvm.global_dtors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 65535, void ()* @leave }]
@twice = alias weak bitcast (i32 (i32)* @double_it to i32 (i32)*)

define internal void @leave() {
  call i32 @puts(i8* getelementptr inbounds ([4 x i8]* @.bye, i32 0, i32 0))
  ret void
}

define linkonce_odr i32 @double_it(i32) nounwind readnone {
  shl i32 %0, 1
  ret i32 %2
}

define internal void @make(%struct.pair* noalias sret %out) nounwind {
  %1 = getelementptr %struct.pair* %out, i32 0, i32 0
  store i32 9, i32* %1
  ret void
}

define i32 @main() nounwind {
  %text = alloca [4 x i8]
  %pair = alloca %struct.pair
  call void @llvm.dbg.declare(metadata !{[4 x i8]* %text}, metadata !3), !dbg !4
  volatile store i32 7, i32* @cell, !tbaa !0
  %1 = cmpxchg i32* @cell, i32 7, i32 8 seq_cst
  %2 = volatile load i32* @cell, !tbaa !0
  %3 = bitcast [4 x i8]* %text to i8*
  call void @llvm.memcpy.p0i8.p0i8.i32(i8* %3, i8* getelementptr ([4 x i8]* @.abc, i32 0, i32 0), i32 4, i32 1, i1 false)
  %4 = call i32 @llvm.ctlz.i32(i32 %1)
  br label %5

; <label>:5                                       ; preds = %5, %0
  %6 = phi i32 [ 0, %0 ], [ %7, %5 ]
  %7 = add nsw i32 %6, 1
  %8 = icmp slt i32 %7, 5
  br i1 %8, label %5, label %9

; <label>:9
  call void @make(%struct.pair* sret %pair)
  %10 = load %struct.pair* %pair
  %11 = extractvalue %struct.pair %10, 0
  %12 = call i32 @twice(i32 6)
  %13 = call i32 (i8*, ...)* @printf(i8* getelementptr ([22 x i8]* @.format, i32 0, i32 0), i32 %1, i32 %2, i8* %3, i32 %4, i32 %7, i32 %11, i32 %12) nounwind
  ret i32 0
}

declare i32 @puts(i8* nocapture) nounwind
declare i32 @printf(i8*, ...)
declare i32 @llvm.ctlz.i32(i32) nounwind readnone
declare void @llvm.memcpy.p0i8.p0i8.i32(i8* nocapture, i8* nocapture, i32, i32, i1) nounwind
declare void @llvm.dbg.declare(metadata, metadata) nounwind readnone

!llvm.dbg.sp = !{!3}
!0 = metadata !{metadata !"int", metadata !1}
!1 = metadata !{metadata !"omnipotent char", metadata !2}
!2 = metadata !{metadata !"Simple C/C++ TBAA", null}
!3 = metadata !{i32 589870, i32 0, metadata !5, metadata !"main", i32 ()* @main} ; [ DW_TAG_subprogram ]
!4 = metadata !{i32 3, i32 9, metadata !3, null}
!5 = metadata !{i32 589865, metadata !"old.c", metadata !"/src", null}
