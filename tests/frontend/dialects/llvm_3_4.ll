; LLVM 3.4, as early Emscripten wrote it: a personality on the landing pad, and constant expressions of every kind.
; prints: 12 3 1 20 6 44 2.5 7 16
target datalayout = "e-p:32:32:32-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v128:32:128-n32-S128"
target triple = "asmjs-unknown-emscripten"

%"class.a::b" = type <{ i8, i32 }>

@.format = private constant [28 x i8] c"%d %d %d %d %d %d %g %d %d\0A\00"
@table = global [4 x i32] [i32 10, i32 20, i32 30, i32 40], align 16
@sizes = constant { i32, i32 } {
  i32 mul (i32 ptrtoint (i32* getelementptr (i32* null, i32 1) to i32), i32 3),
  i32 udiv (i32 sub (i32 ptrtoint (i32* getelementptr ([4 x i32]* @table, i32 0, i32 3) to i32), i32 ptrtoint ([4 x i32]* @table to i32)), i32 4)
}
@chosen = global i32* select (i1 icmp ne ([4 x i32]* @table, [4 x i32]* null), i32* getelementptr ([4 x i32]* @table, i32 0, i32 1), i32* null)

define internal i32 @six() #0 {
  ret i32 extractvalue ({ i32, i32 } insertvalue ({ i32, i32 } { i32 1, i32 2 }, i32 6, 1), 1)
}

define internal i32 ()* @pick() #0 {
  ret i32 ()* @six
}

define internal i32 @personality(...) {
  ret i32 0
}

define i32 @main() #0 {
entry:
  %a = load i32* getelementptr ({ i32, i32 }* @sizes, i32 0, i32 0)
  %b = load i32* getelementptr ({ i32, i32 }* @sizes, i32 0, i32 1)
  %p = load i32** @chosen
  %d = load i32* %p
  %f = call i32 ()* ()* @pick()
  %e = invoke i32 %f() to label %"went well" unwind label %pad

"went well":
  %c = phi i32 [ zext (i1 icmp eq (i32 and (i32 ptrtoint ([4 x i32]* @table to i32), i32 15), i32 0) to i32), %entry ]
  %old = atomicrmw add i32* %p, i32 24 singlethread seq_cst
  %g = load atomic i32* %p seq_cst, align 4
  %lane = extractelement <2 x i32> shufflevector (<2 x i32> <i32 7, i32 8>, <2 x i32> undef, <2 x i32> <i32 1, i32 0>), i32 1
  call i32 (i8*, ...)* @printf(i8* bitcast ([28 x i8]* @.format to i8*), i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %g, double fdiv (double sitofp (i32 ptrtoint (%"class.a::b"* getelementptr (%"class.a::b"* null, i32 1) to i32) to double), double 2.0), i32 %lane, i32 shl (i32 1, i32 4))
  ret i32 0

pad:
  %caught = landingpad { i8*, i32 } personality i8* bitcast (i32 (...)* @personality to i8*)
          cleanup
          catch i8* null
          filter [0 x i8*] zeroinitializer
  resume { i8*, i32 } %caught
}

declare i32 @printf(i8*, ...) #1

attributes #0 = { uwtable "less-precise-fpmad"="false" "no-frame-pointer-elim"="true" alignstack=16 }
attributes #1 = { "unsafe-fp-math"="false" }
