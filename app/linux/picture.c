#include "app/linux/picture.h"

#include <stdio.h>
#include <sys/stat.h>

void picture_find_name(char name[PICTURE_NAME_SIZE])
{
    struct stat older;
    unsigned number = 0;
    do
        snprintf(name, PICTURE_NAME_SIZE, "kinlamp-%u.png", ++number);
    while (lstat(name, &older) == 0);
}
