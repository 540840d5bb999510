// The next release of ../1: Plum is renumbered, Slice gains a first field and Jam two last ones,
// glass is renamed, and JarFill has two parameters swapped.
#include <stddef.h>
#include <stdint.h>

typedef uint64_t WGPUFlags;
typedef struct WGPUJarImpl* WGPUJar;

typedef enum WGPUFruit
{
    WGPUFruit_Pear = 0x1, /* WGPUFruit_Fig = 0x2, */
    WGPUFruit_Plum = 0x3,
} WGPUFruit;
typedef enum WGPUSpice { WGPUSpice_Clove = 0x1, WGPUSpice_Star_Anise = 0x2 } WGPUSpice;
typedef enum WGPULid { WGPULid_Tin = 0x1 } WGPULid;
typedef WGPUFlags WGPUTaste;
static const WGPUTaste WGPUTaste_Both = (1 << 0) | (1 << 2);

typedef struct WGPUSlice {
    void *peel;
    WGPUFruit fruit;
    uint64_t grams;
} WGPUSlice;

typedef struct WGPUJam {
    WGPUJar jar;
    WGPULid lid;
    uint16_t year;
    size_t sliceCount;
    WGPUSlice const * slices;
    WGPUTaste taste;
    union { int small; WGPUSlice large; } garnish;
} WGPUJam;

void wgpuJarFill(WGPUJar jar, void const * data, size_t size);
