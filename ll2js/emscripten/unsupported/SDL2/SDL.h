#error "SDL is not supported by ll2js"
