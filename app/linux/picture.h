/* Pictures that the program names itself. */
#pragma once

enum { PICTURE_NAME_SIZE = 32 };

/* The first kinlamp-N.png that is not yet in the current folder. */
void picture_find_name(char name[PICTURE_NAME_SIZE]);
