package spirv

import "github.com/glint/glint/gpu"

// An imageFormat is SPIR-V's name for a texel format. The zero value is Unknown.
type imageFormat struct {
	number   uint32
	extended bool // it needs the capability StorageImageExtendedFormats
}

// imageFormats holds every texel format of WGSL but bgra8unorm, which SPIR-V lacks.
var imageFormats = map[gpu.TextureFormat]imageFormat{
	gpu.FormatR8Unorm:       {15, true},
	gpu.FormatR8Snorm:       {20, true},
	gpu.FormatR8Uint:        {39, true},
	gpu.FormatR8Sint:        {29, true},
	gpu.FormatRG8Unorm:      {13, true},
	gpu.FormatRG8Snorm:      {18, true},
	gpu.FormatRG8Uint:       {37, true},
	gpu.FormatRG8Sint:       {27, true},
	gpu.FormatRGBA8Unorm:    {4, false},
	gpu.FormatRGBA8Snorm:    {5, false},
	gpu.FormatRGBA8Uint:     {32, false},
	gpu.FormatRGBA8Sint:     {23, false},
	gpu.FormatR16Unorm:      {14, true},
	gpu.FormatR16Snorm:      {19, true},
	gpu.FormatR16Uint:       {38, true},
	gpu.FormatR16Sint:       {28, true},
	gpu.FormatR16Float:      {9, true},
	gpu.FormatRG16Unorm:     {12, true},
	gpu.FormatRG16Snorm:     {17, true},
	gpu.FormatRG16Uint:      {36, true},
	gpu.FormatRG16Sint:      {26, true},
	gpu.FormatRG16Float:     {7, true},
	gpu.FormatRGBA16Unorm:   {10, true},
	gpu.FormatRGBA16Snorm:   {16, true},
	gpu.FormatRGBA16Uint:    {31, false},
	gpu.FormatRGBA16Sint:    {22, false},
	gpu.FormatRGBA16Float:   {2, false},
	gpu.FormatR32Uint:       {33, false},
	gpu.FormatR32Sint:       {24, false},
	gpu.FormatR32Float:      {3, false},
	gpu.FormatRG32Uint:      {35, true},
	gpu.FormatRG32Sint:      {25, true},
	gpu.FormatRG32Float:     {6, true},
	gpu.FormatRGBA32Uint:    {30, false},
	gpu.FormatRGBA32Sint:    {21, false},
	gpu.FormatRGBA32Float:   {1, false},
	gpu.FormatRGB10A2Uint:   {34, true},
	gpu.FormatRGB10A2Unorm:  {11, true},
	gpu.FormatRG11B10Ufloat: {8, true},
}
