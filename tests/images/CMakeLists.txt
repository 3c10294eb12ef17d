vantage_test(images vantage::images vantage::io OpenCV::imgproc)

# Pillow and tifffile write the samples, so that no decoder is tested against its own encoder.
set(samples ${CMAKE_CURRENT_BINARY_DIR}/samples)
add_custom_command(OUTPUT ${samples}/truth.rgb DEPENDS make_samples.py
                   COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/make_samples.py ${samples})
target_sources(images_test PRIVATE ${samples}/truth.rgb)
target_compile_definitions(images_test PRIVATE IMAGE_SAMPLES="${samples}")
