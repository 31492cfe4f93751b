"""The declarations of include/cartwright, for ctypes. A test compares them with the headers."""

import ctypes
import struct
from ctypes import (
    POINTER,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_size_t,
    c_uint,
    c_uint8,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
)
from typing import Any

# A later library may have more fields at the end of a struct, and takes zeros there for its defaults.
SPARE = ("spare", c_uint64 * 32)


class Error(ctypes.Structure):
    _fields_ = [("message", c_char * 1024)]


class Buffer(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t)]


class Arg(ctypes.Structure):
    _fields_ = [("key", c_char_p), ("text", c_char_p), ("number", c_double)]


class CheckOptions(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("goal", c_char_p),
        ("ignored", POINTER(c_char_p)),
        ("lint_only", c_bool),
        ("effort", c_uint),
        SPARE,
    ]


class EnvOptions(ctypes.Structure):
    _fields_ = [
        ("observation", c_int),
        ("frames_per_step", c_uint32),
        ("opening", c_void_p),
        ("model", c_int),
        ("goal", c_char_p),
        ("project", c_void_p),
        SPARE,
    ]


# cw_env_status, to unpack one and for an array of them.
STATUS_FIELDS = {
    "reward": "d",
    "progress": "d",
    "steps": "Q",
    "scene": "i",
    "x": "h",
    "y": "h",
    "direction": "B",
    "talking": "?",
    "terminated": "?",
}
STATUS = struct.Struct("".join(STATUS_FIELDS.values()) + "5x")


class RecordOptions(ctypes.Structure):
    _fields_ = [("skip", c_uint64), ("speed", c_uint32), ("scale", c_uint32), SPARE]


class PlaytestOptions(ctypes.Structure):
    _fields_ = [
        ("cells", c_int),
        ("goal", c_char_p),
        ("ram", c_char_p),
        ("symbols", c_char_p),
        ("resume", c_char_p),
        ("seed", c_uint64),
        ("jobs", c_int),
        ("memory_mib", c_size_t),
        SPARE,
    ]


class PlaytestStatus(ctypes.Structure):
    _fields_ = [
        ("frames", c_uint64),
        ("cells", c_uint64),
        ("scenes_reached", c_size_t),
        ("scene_count", c_size_t),
        ("has_goal", c_bool),
        ("goal_reached", c_bool),
        ("goal_frames", c_uint64),
        ("faults", c_size_t),
        SPARE,
    ]


class SearchProgress(ctypes.Structure):
    _fields_ = [
        ("total", c_uint64),
        ("done", c_uint64),
        ("made", c_uint64),
        ("failed", c_uint64),
        ("elites", c_uint64),
        ("best", c_uint64),
        ("best_score", c_double),
        ("finished", c_bool),
        SPARE,
    ]


FITNESS = ctypes.CFUNCTYPE(c_bool, c_void_p, POINTER(c_double), c_void_p, POINTER(Error))
REPORT = ctypes.CFUNCTYPE(c_bool, POINTER(SearchProgress), c_void_p)


class SearchOptions(ctypes.Structure):
    _fields_ = [
        ("where", POINTER(c_char_p)),
        ("maximize", c_char_p),
        ("minimize", c_char_p),
        ("map", c_char_p),
        ("fitness_command", c_char_p),
        ("fitness", FITNESS),
        ("games", c_uint64),
        ("seed", c_uint64),
        ("population", c_uint32),
        ("playtest_frames", c_uint64),
        ("jobs", c_int),
        ("force", c_bool),
        ("report", REPORT),
        ("context", c_void_p),
        SPARE,
    ]


POINTS, TEXT, SIZE, ERROR = c_void_p, c_char_p, c_size_t, POINTER(Error)

# The result, and then the arguments.
SIGNATURES: dict[str, list[Any]] = {
    "cw_version": [TEXT],
    "cw_buffer_free": [None, POINTS],
    "cw_files_count": [SIZE, POINTS],
    "cw_files_path": [TEXT, POINTS, SIZE],
    "cw_files_find": [POINTER(Buffer), POINTS, TEXT],
    "cw_files_write": [c_bool, POINTS, TEXT, c_bool, ERROR],
    "cw_files_free": [None, POINTS],
    "cw_blueprint_parse": [POINTS, POINTS, SIZE, TEXT, ERROR],
    "cw_blueprint_open": [POINTS, TEXT, ERROR],
    "cw_blueprint_set_folder": [None, POINTS, TEXT],
    "cw_blueprint_set_seed": [None, POINTS, c_uint64],
    "cw_blueprint_format": [Buffer, POINTS],
    "cw_blueprint_dot": [Buffer, POINTS],
    "cw_blueprint_warning": [TEXT, POINTS, SIZE],
    "cw_blueprint_schema": [Buffer],
    "cw_blueprint_free": [None, POINTS],
    "cw_settings_new": [POINTS],
    "cw_settings_parse": [c_bool, POINTS, POINTS, SIZE, TEXT, ERROR],
    "cw_settings_free": [None, POINTS],
    "cw_generator_new": [POINTS, POINTS, ERROR],
    "cw_generator_for": [POINTS, POINTS, POINTS, ERROR],
    "cw_generator_free": [None, POINTS],
    "cw_plan": [POINTS, POINTS, POINTS, ERROR],
    "cw_reroll": [POINTS, POINTS, POINTS, TEXT, ERROR],
    "cw_generate": [POINTS, POINTS, c_uint64, ERROR],
    "cw_generate_from": [POINTS, POINTS, POINTS, ERROR],
    "cw_game_title": [TEXT, POINTS],
    "cw_game_blueprint": [POINTS, POINTS],
    "cw_game_project": [POINTS, POINTS],
    "cw_game_rom": [POINTS, POINTS],
    "cw_game_prove": [c_int, POINTS],
    "cw_game_proof_summary": [TEXT, POINTS],
    "cw_game_solution": [POINTS, POINTS],
    "cw_game_metrics": [Buffer, POINTS],
    "cw_game_files": [POINTS, POINTS, c_uint, ERROR],
    "cw_game_free": [None, POINTS],
    "cw_project_open": [POINTS, TEXT, ERROR],
    "cw_project_files": [POINTS, POINTS, ERROR],
    "cw_project_name": [TEXT, POINTS],
    "cw_project_version": [TEXT, POINTS],
    "cw_project_scene_id": [TEXT, POINTS, SIZE],
    "cw_project_scene_name": [TEXT, POINTS, SIZE],
    "cw_project_free": [None, POINTS],
    "cw_export": [POINTS, POINTS, ERROR],
    "cw_build": [POINTS, POINTS, ERROR],
    "cw_rom_bytes": [POINTER(Buffer), POINTS],
    "cw_rom_symbols": [TEXT, POINTS],
    "cw_rom_warning": [TEXT, POINTS, SIZE],
    "cw_rom_write": [c_bool, POINTS, TEXT, c_bool, ERROR],
    "cw_rom_free": [None, POINTS],
    "cw_play_page": [c_bool, POINTS, SIZE, TEXT, POINTS, ERROR],
    "cw_check_options_init": [None, POINTS],
    "cw_check": [POINTS, POINTS, POINTS, ERROR],
    "cw_check_text": [Buffer, POINTS, c_bool],
    "cw_check_json": [Buffer, POINTS],
    "cw_check_map": [Buffer, POINTS],
    "cw_check_witnesses": [POINTS, POINTS],
    "cw_check_free": [None, POINTS],
    "cw_builder_new": [POINTS, TEXT, TEXT],
    "cw_builder_finish": [POINTS, POINTS, ERROR],
    "cw_builder_free": [None, POINTS],
    "cw_builder_mistake": [TEXT, POINTS],
    "cw_builder_add_picture": [None, POINTS, c_int, TEXT, c_int, c_int, POINTS],
    "cw_builder_add_file": [None, POINTS, c_int, TEXT, TEXT],
    "cw_builder_add_variable": [None, POINTS, TEXT],
    "cw_builder_set_player": [None, POINTS, TEXT],
    "cw_builder_set_colours": [None, POINTS, POINTS],
    "cw_builder_add_scene": [POINTS, POINTS, TEXT, TEXT],
    "cw_scene_set_walls": [None, POINTS, c_int, c_int, c_int, c_int, c_bool],
    "cw_scene_set_start": [None, POINTS, c_int, c_int, TEXT],
    "cw_scene_set_ending": [None, POINTS],
    "cw_scene_add_actor": [POINTS, POINTS, TEXT, TEXT, c_int, c_int, POINTS],
    "cw_scene_add_trigger": [POINTS, POINTS, TEXT, c_int, c_int, c_int, c_int],
    "cw_scene_script": [POINTS, POINTS],
    "cw_actor_start_script": [POINTS, POINTS],
    "cw_actor_script": [POINTS, POINTS],
    "cw_script_add": [POINTS, POINTS, TEXT, POINTS],
    "cw_event_branch": [POINTS, POINTS, TEXT],
    "cw_inputs_parse": [POINTS, POINTS, SIZE, TEXT, ERROR],
    "cw_inputs_read": [POINTS, TEXT, ERROR],
    "cw_inputs_format": [Buffer, POINTS],
    "cw_inputs_free": [None, POINTS],
    "cw_emu_reset": [None, POINTS],
    "cw_emu_step": [c_int, POINTS, c_uint32, c_uint],
    "cw_emu_play": [c_int, POINTS, POINTS],
    "cw_emu_status": [c_int, POINTS],
    "cw_emu_frames": [c_uint64, POINTS],
    "cw_emu_read": [c_uint8, POINTS, c_uint16],
    "cw_emu_write": [None, POINTS, c_uint16, c_uint8],
    "cw_emu_memory": [POINTS, POINTS, c_int, POINTS],
    "cw_emu_battery": [POINTS, POINTS, POINTS],
    "cw_emu_set_battery": [c_bool, POINTS, POINTS, SIZE],
    "cw_emu_set_video": [None, POINTS, c_bool],
    "cw_record": [c_bool, POINTS, POINTS, c_int, POINTS, POINTS, ERROR],
    "cw_screenshot": [Buffer, POINTS, c_uint32],
    "cw_env_open": [POINTS, TEXT, POINTS, ERROR],
    "cw_env_new": [POINTS, POINTS, SIZE, POINTS, ERROR],
    "cw_env_clone": [POINTS, POINTS],
    "cw_env_free": [None, POINTS],
    "cw_env_step": [None, POINTS, c_int, POINTS, POINTS],
    "cw_env_get_status": [None, POINTS, POINTS],
    "cw_env_observe": [None, POINTS, c_int, POINTS],
    "cw_env_emu": [POINTS, POINTS],
    "cw_env_rom": [POINTER(Buffer), POINTS],
    "cw_env_title": [TEXT, POINTS],
    "cw_env_uses_symbols": [c_bool, POINTS],
    "cw_env_warning": [TEXT, POINTS],
    "cw_env_scene_id": [TEXT, POINTS, SIZE],
    "cw_env_scene_name": [TEXT, POINTS, SIZE],
    "cw_env_variable_name": [TEXT, POINTS, SIZE],
    "cw_env_read_variables": [None, POINTS, POINTS],
    "cw_env_snapshot": [Buffer, POINTS],
    "cw_env_restore": [c_bool, POINTS, POINTS, SIZE, ERROR],
    "cw_env_vector_new": [POINTS, c_int],
    "cw_env_vector_free": [None, POINTS],
    "cw_env_vector_step": [None, POINTS, POINTS, SIZE, POINTS, POINTS, SIZE, POINTS],
    "cw_playtest_open": [POINTS, TEXT, POINTS, ERROR],
    "cw_playtest_run": [None, POINTS, c_uint64],
    "cw_playtest_get_status": [PlaytestStatus, POINTS],
    "cw_playtest_report": [POINTS, POINTS, c_uint, ERROR],
    "cw_playtest_free": [None, POINTS],
    "cw_players_open": [POINTS, TEXT, TEXT, ERROR],
    "cw_players_add_recording": [c_bool, POINTS, TEXT, POINTS, ERROR],
    "cw_players_warning": [TEXT, POINTS, SIZE],
    "cw_players_report": [POINTS, POINTS],
    "cw_players_compare": [POINTS, POINTS, SIZE, ERROR],
    "cw_players_free": [None, POINTS],
    "cw_search_run": [c_bool, POINTS, POINTS, TEXT, ERROR],
    "cw_search_read": [c_bool, TEXT, POINTS, ERROR],
}
