; A function that only an initializer refers to is live.

declare void @callback()
@table = global ptr @callback
field exports = {"table" = @table}

; CHECK: declare void @callback()
; CHECK: "callback" = "table"
