// A header in the manner of wgpu-native's, written for generate_test.go. ../2 is its next release.
#include <stddef.h>
#include <stdint.h>

typedef uint64_t WGPUFlags;
typedef struct WGPUJarImpl* WGPUJar;

typedef enum WGPUFruit { WGPUFruit_Pear = 0x1, WGPUFruit_Plum = 0x2, WGPUFruit_Force32 = 0x7FFFFFFF } WGPUFruit;
typedef enum WGPUSpice { WGPUSpice_Star_Anise = 0x1 } WGPUSpice;
typedef enum WGPULid { WGPULid_Tin = 0x1 } WGPULid;
typedef WGPUFlags WGPUTaste;
static const WGPUTaste WGPUTaste_Both = (1 << 0) | (1 << 2);

typedef struct WGPUSlice {
    WGPUFruit fruit;
    uint64_t grams;
} WGPUSlice;

typedef struct WGPUJam {
    WGPUJar glass;
    WGPULid lid;
    uint16_t year;
    size_t sliceCount;
    WGPUSlice const * slices;
} WGPUJam;

void wgpuJarFill(WGPUJar jar, uint32_t size, void const * data);
