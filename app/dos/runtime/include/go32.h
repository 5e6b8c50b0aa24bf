#pragma once

extern unsigned long __tb; /* the linear address of a buffer that real mode can reach */

unsigned short _go32_my_cs(void);
unsigned short _go32_my_ds(void);
