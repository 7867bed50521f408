import graphlib

import grimp


def test_no_module_of_ty_agents_imports_itself_through_others():
    """Imports inside functions count too."""
    graph = grimp.build_graph("ty_agents", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("ty_agents.agent") < order.index("ty_agents.loading")
