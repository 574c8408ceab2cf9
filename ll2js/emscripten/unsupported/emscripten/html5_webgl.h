#error "OpenGL is not supported by ll2js"
