quti_add_test(core_text text.c)
quti_add_test(core_pieces pieces.c)
quti_add_test(core_board board.c)
quti_add_test(core_job job.c)
quti_add_test(core_question question.c asking.c)
quti_add_test(core_api api.c asking.c)

quti_add_test(core_allocation allocation.c asking.c)
target_link_options(test_core_allocation PRIVATE
  "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free")
