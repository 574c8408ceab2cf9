"""The WebIDL binder, which writes the C++ and JavaScript glue for the classes that an IDL file describes."""
