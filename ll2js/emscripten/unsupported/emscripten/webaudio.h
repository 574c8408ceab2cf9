#error "Audio Worklets are not supported by ll2js"
