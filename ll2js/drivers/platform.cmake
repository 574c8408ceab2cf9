# ll2js.cmake makes CMake read this file after its own platform files.

set(UNIX TRUE)

# A shared library is an archive that is linked into its users, so projects that request one build unmodified.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)

# For $<LINK_LIBRARY:WHOLE_ARCHIVE,...> and $<LINK_GROUP:RESCAN,...>.
set(CMAKE_LINK_LIBRARY_USING_WHOLE_ARCHIVE "LINKER:--push-state,--whole-archive" "<LINK_ITEM>" "LINKER:--pop-state")
set(CMAKE_LINK_LIBRARY_USING_WHOLE_ARCHIVE_SUPPORTED TRUE)
set(CMAKE_LINK_GROUP_USING_RESCAN "LINKER:--start-group" "LINKER:--end-group")
set(CMAKE_LINK_GROUP_USING_RESCAN_SUPPORTED TRUE)
