#error "sockets are not supported by ll2js"
